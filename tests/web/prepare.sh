# Installs the browsers and what drives them, and builds the page. Run it from the project's root.
source tests/packages.sh
need_packages chromium firefox-esr webkit2gtk-driver xvfb xauth libegl1 libgl1 libgl1-mesa-dri fonts-dejavu-core
command -v npm >/dev/null || need_packages nodejs npm
(cd tests/web && npm ci --silent --no-audit --no-fund --prefer-offline)
packaging/web
