# The reference policy, from shared demonstrations. By QLoRA, which a CPU runs more slowly than LoRA.
# accelerate launch --config_file recipes/accelerate_configs/cpu.yaml scripts/sft.py --config recipes/smolvlm-256m/sft-qlora.yaml
model_name_or_path: HuggingFaceTB/SmolVLM-256M-Instruct
dtype: auto
load_in_4bit: true
image_size: 128
tree_tokens: 1024
lora_r: 16
lora_alpha: 32
lora_layers: 18

learning_rate: 7.0e-4
num_train_epochs: 1
per_device_train_batch_size: 4
