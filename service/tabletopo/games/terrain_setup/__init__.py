"""Two players set up terrain. The state machine is in `tabletopo.setup`, since the placer drives it too."""
