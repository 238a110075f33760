"""The loop alone. Start with loop_controller.py."""
