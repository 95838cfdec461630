# A fence that was saved from a WAD has no alpha, only the colour that stood for "clear" in its palette.
"{": ["159 91 83", "0 0 255"]  # Quake's and Half-Life's
