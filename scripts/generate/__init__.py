"""Makes each interface's code from the distributions' descriptions.

A module here that has `outputs(distributions)` returns the text of its files, by their paths from
the repository's root. scripts/generate_sources writes or checks them.
"""
