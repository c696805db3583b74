"""Setting up terrain. Players drive it in a session, and the placer drives it to make a layout."""
