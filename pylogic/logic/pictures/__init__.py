"""Pictures of a Prolog search, its decisions and its calls, and the card that they are drawn on."""
