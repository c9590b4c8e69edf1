"""What stands on the players' screen: scenes, handouts and revealed results."""
