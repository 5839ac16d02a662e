. "$(dirname "$0")/common.sh"
command -v dpkg-deb || exit 77
cpack --config "$build_dir/CPackConfig.cmake" -B packages
dpkg-deb --extract packages/nimber_*.deb unpacked
judges_the_sample unpacked/usr/bin/nimber
test -s unpacked/usr/include/nimber/nimber.hpp
