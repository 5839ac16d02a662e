. "$(dirname "$0")/common.sh"
# A repository made from the working files, so that this also tests changes that are not committed.
mkdir repository user
cp -R "$source_dir/CMakeLists.txt" "$source_dir/cmake" "$source_dir/include" "$source_dir/src" repository
git -C repository init --quiet
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit --quiet -m test
cat > user/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.21)
project(user CXX)
include(FetchContent)
FetchContent_Declare(nimber GIT_REPOSITORY "file://$scratch/repository" GIT_TAG $(git -C repository rev-parse HEAD))
FetchContent_MakeAvailable(nimber)
add_executable(coins "$source_dir/examples/library/main.cpp")
target_link_libraries(coins PRIVATE nimber::nimber)
END
cmake -S user -B example
runs_the_library_example
