"""What outlives an evening: saved games, and the memory of played cards and of the players."""
