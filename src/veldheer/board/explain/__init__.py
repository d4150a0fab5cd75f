"""Why a step is refused, in a player's words."""
