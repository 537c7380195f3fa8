"""`tipo train dpo`, for `accelerate launch scripts/dpo.py --config RECIPE --user NAME`."""

import sys

from tipo_vlm.cli import main

if __name__ == "__main__":
    main(["train", "dpo", *sys.argv[1:]])
