"""The Initiative and Resistances panels."""
