# The lines of the prompt. Adapters record `version`: raise it with any change to what a model reads.
version: 1
task: "Task: {task}"
no_task: none
history: "Done: {actions}"
privacy: "Privacy: {level} ({categories})"
levels: {1: low, 2: high}
no_tree: No view tree.
