"""The panels that several modes show for pictures, in place of the map and its kin."""
