"""Scripts that judge the product from outside, with their own matching. They import nothing of mathkg."""
