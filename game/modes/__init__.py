"""The states that the app can be in. Each arranges panels and owns a transport."""
