"""Campaigns: a company, its contracts, and battles generated for it."""
