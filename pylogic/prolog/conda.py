"""Put a package of conda-forge's into a folder. This runs where py-rattler is at hand."""

import asyncio
import sys

from rattler import Subdir, VirtualPackage, exceptions, install, solve


async def fetch(prefix: str, package: str, foreign_platform: str | None = None) -> None:
    platform = Subdir(foreign_platform) if foreign_platform else Subdir.current()
    packages = await solve(
        ["conda-forge"],
        [package],
        platforms=[platform, Subdir("noarch")],
        virtual_packages=VirtualPackage.detect(),
    )
    await install(packages, target_prefix=prefix, platform=platform, show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(fetch(*sys.argv[1:]))
    except exceptions.SolverError as error:
        sys.exit(f"conda-forge has no build for this platform: {error}")
    except (exceptions.GatewayError, exceptions.InstallerError) as error:
        sys.exit(f"The download failed. Is the network up? {error}")
