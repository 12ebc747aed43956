"""Rated deals, and the collections that curators make of them."""
