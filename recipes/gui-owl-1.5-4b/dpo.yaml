# A user's adapter on the current reference, a GUI-Owl-1.5-4B, by LoRA. Sized for a 24 GB card.
# accelerate launch --config_file recipes/accelerate_configs/gpu.yaml scripts/dpo.py --config recipes/gui-owl-1.5-4b/dpo.yaml --user alice
dtype: auto
load_in_4bit: false
objective: tipo
beta: 0.1
settled_gap: 4.0
intensity_gamma: 0.5
nll_weight: 1.0
replay_weight: 1.0
simulator_tasks: 400

learning_rate: 5.0e-5
num_train_epochs: 2
per_device_train_batch_size: 4
gradient_accumulation_steps: 2
gradient_checkpointing: true
longest_batch_first: true
