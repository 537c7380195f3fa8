# A reference on Qwen2.5-VL-3B, by QLoRA. Sized for a 12 GB card. Its licence is non-commercial.
# accelerate launch --config_file recipes/accelerate_configs/gpu.yaml scripts/sft.py --config recipes/qwen2.5-vl-3b/sft-qlora.yaml
model_name_or_path: Qwen/Qwen2.5-VL-3B-Instruct
dialect: mobile_use
coordinates: pixels
max_pixels: 1003520
tree_tokens: 1024
lora_r: 16
lora_alpha: 32
dtype: auto
load_in_4bit: true

learning_rate: 1.0e-4
num_train_epochs: 1
per_device_train_batch_size: 2
gradient_accumulation_steps: 4
gradient_checkpointing: true
longest_batch_first: true
