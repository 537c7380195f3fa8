# tipo quickstart. `sft` and `dpo` override keys of the smolvlm-256m recipes.
demonstrations: 1296
episodes: 48
max_steps: 15
sft: {image_size: 64}
dpo: {simulator_tasks: 156, eval_steps: 1000}  # The guard checks once, at the end.
