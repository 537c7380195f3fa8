# The language layers' frozen weights spread over the GPUs. Give their number as `--num_processes N`.
compute_environment: LOCAL_MACHINE
distributed_type: FSDP
fsdp_config:
  fsdp_version: 2
mixed_precision: "no"
num_machines: 1
num_processes: 2
