"""`python -m tipo_vlm` is the `tipo` command."""

from tipo_vlm.cli import main

main()
