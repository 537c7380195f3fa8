"""Speed against the plain way of doing the same, as ratios from one run."""
