"""Let a signed-in customer delete exports that they have downloaded."""

import logging
import os

logger = logging.getLogger(__name__)


def delete_exports(exports_dir, customer_id: int, requested_names):
    """Return the names that were deleted, and those that were not found."""
    own_folder = os.path.realpath(os.path.join(exports_dir, str(customer_id)))
    removed, missing = [], []
    for name in requested_names:
        export_path = os.path.realpath(os.path.join(own_folder, name))
        if os.path.commonpath([own_folder, export_path]) != own_folder:
            missing.append(name)
            continue
        try:
            os.remove(export_path)
        except (FileNotFoundError, IsADirectoryError):
            missing.append(name)
        else:
            removed.append(name)
    logger.info("customer %d deleted %d exports", customer_id, len(removed))
    return removed, missing
