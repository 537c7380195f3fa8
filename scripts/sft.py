"""`tipo train sft`, for `accelerate launch scripts/sft.py --config RECIPE`."""

import sys

from tipo_vlm.cli import main

if __name__ == "__main__":
    main(["train", "sft", *sys.argv[1:]])
