"""Push and pull. All that leaves the machine is first laid out as a `Parcel`, and goes through `send`."""
