"""Campaigns: a company, its contracts, and battles generated for it.

A `Run` is one frozen value. `progress` takes it from stage to stage, through `contracts` or
`stories`; `Campaign` keeps it on the disk for a front end, and `steward` plays it for the lab.
"""
