# tipo quickstart. `sft` and `dpo` override keys of the smolvlm-256m recipes.
demonstrations: 1512
episodes: 48
max_steps: 15
sft: {}
dpo: {}
