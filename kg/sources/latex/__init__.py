"""A forgiving LaTeX scanner that keeps offsets and takes linear time."""
