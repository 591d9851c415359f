"""Downloading the public corpora and indexes into the data folder."""

from kg.fetch.names import NAMES, Addresses, Fetched, fetch

__all__ = ["NAMES", "Addresses", "Fetched", "fetch"]
