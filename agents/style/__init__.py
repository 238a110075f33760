"""Issues of style, and the edits that mend them."""
