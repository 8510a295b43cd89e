"""A battle at a real table, where one person types the dice and cards, and makes rulings."""
