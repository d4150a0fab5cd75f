"""Games, positions and steps as the page shows them."""
