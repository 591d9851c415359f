"""Sources' text as TeX that only typesets.

Nothing is passed through. A formula is parsed and written anew from the `commands` that are known to be harmless, so
it can neither read a file nor run a program, and one that TeX would reject is shown as its source.
"""
