# A reference on GUI-Owl-1.5-4B, by LoRA. Sized for a 24 GB card.
# accelerate launch --config_file recipes/accelerate_configs/gpu.yaml scripts/sft.py --config recipes/gui-owl-1.5-4b/sft.yaml
model_name_or_path: mPLUG/GUI-Owl-1.5-4B-Instruct
dialect: mobile_use
coordinates: 0-1000
max_pixels: 1048576
tree_tokens: 1024
lora_r: 16
lora_alpha: 32
dtype: auto
load_in_4bit: false

learning_rate: 1.0e-4
num_train_epochs: 1
per_device_train_batch_size: 4
gradient_accumulation_steps: 2
gradient_checkpointing: true
longest_batch_first: true
