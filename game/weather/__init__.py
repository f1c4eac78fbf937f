"""Weather patterns and the reports that pilots file about them."""
