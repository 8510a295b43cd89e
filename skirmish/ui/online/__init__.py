"""Playing a friend on another screen: hosting, joining, the waiting room and the table."""
