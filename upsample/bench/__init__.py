"""What `invoke bench` and `invoke profile` need to know about resizing."""
