format: 1
lambda: 0.5
weights:
  location: 2.0
