# One user's adapter, on top of the current reference. Sized for a CPU.
# accelerate launch --config_file recipes/accelerate_configs/cpu.yaml scripts/dpo.py --config recipes/smolvlm-256m/dpo.yaml --user alice
dtype: auto
objective: tipo
beta: 0.5
settled_gap: 4.0
intensity_gamma: 0.5
nll_weight: 4.0
replay_weight: 4.0

learning_rate: 2.0e-4
num_train_epochs: 1
per_device_train_batch_size: 4
