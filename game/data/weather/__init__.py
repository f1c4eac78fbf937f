"""The home story as a source of data: pilots report the air at places on a map."""
