# tipo quickstart --smoke: every stage on the real model, too briefly to learn the tasks.
demonstrations: 12
episodes: 4
max_steps: 3
sft: {}
dpo: {simulator_tasks: 4}
