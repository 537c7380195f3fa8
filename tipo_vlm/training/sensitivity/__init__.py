"""Train the context parser's text model from the labelled text in `datasets/sensitivity`."""
