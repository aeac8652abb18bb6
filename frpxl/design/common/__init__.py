"""What several member checks share: their FRP, bars and stirrups, and the search for plies."""
