"""A certificate that cannot be verified is no fault of the connection, and trying again will not help."""

import sys


def certificate_remedy(error: object) -> str:
    """What to do, or nothing if the error is of another kind."""
    if "CERTIFICATE_VERIFY_FAILED" not in str(error):
        return ""
    behind_a_filter = "If your network inspects traffic, set SSL_CERT_FILE to its certificate."
    if sys.platform == "darwin":
        folder = f"/Applications/Python {sys.version_info[0]}.{sys.version_info[1]}"
        return (
            f'Python from python.org has none until you run "{folder}/Install Certificates.command". '
            f"{behind_a_filter}"
        )
    return f"Check this computer's date and its certificates. {behind_a_filter}"
