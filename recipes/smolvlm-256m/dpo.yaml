# One user's adapter, on top of the current reference. Sized for a CPU.
# accelerate launch --config_file recipes/accelerate_configs/cpu.yaml scripts/dpo.py --config recipes/smolvlm-256m/dpo.yaml --user alice
dtype: auto
objective: tipo
# A small model loses task skill under a long push on the margin. A high beta ends the push early, and heavy NLL
# terms hold the chosen actions in place.
beta: 1.0
intensity_gamma: 0.5
nll_weight: 5.0
replay_weight: 5.0
simulator_tasks: 168

learning_rate: 2.0e-4
num_train_epochs: 1
per_device_train_batch_size: 4
