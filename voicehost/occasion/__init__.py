"""What is worth remarking on in a game, and what the family remembers of the others. Each comes out as events."""
