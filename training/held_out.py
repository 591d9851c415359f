"""What no model may learn from, since it is tested on it."""

# The first abstracts of Inspec are the off-topic test.
INSPEC_TESTS = 40
