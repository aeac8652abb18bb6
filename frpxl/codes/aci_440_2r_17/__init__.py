"""ACI 440.2R-17, the guide for strengthening concrete with externally bonded FRP."""

SOURCE = "ACI 440.2R-17"
