tags: [tipo-vlm, gui-agent, android, privacy]

# By a part of the base model's name.
base_licences:
  smolvlm: Apache-2.0
  gui-owl-1.5: MIT
  qwen3-vl: Apache-2.0
  qwen2.5-vl-3b: non-commercial use only

# What training measured, by its name in an adapter's record.
metrics:
  rows: Training rows
  train_loss: Training loss
  test_pairs: Test pairs
  test_accuracy: Test pairs on which the chosen action is the likelier
  reference_accuracy: The same for the reference
  right_steps: Held-out steps with the right action, when generated
  reference_right_steps: The same steps, for the reference
  right_own_steps: The user's own held-out steps with the right action
  reference_right_own_steps: The user's own steps, for the reference
  right_pairs: Held-out pairs on which the chosen action is generated
  reference_right_pairs: The same pairs, for the reference
