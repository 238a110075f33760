"""Does refinement help a real model? Three experiments through `compare`, each with an outside judge."""
