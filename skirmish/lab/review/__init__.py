"""Looking back on one battle: what each figure did, and how much of it was the dice."""
