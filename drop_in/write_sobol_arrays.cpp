// Writes the four arrays of Sobol direction vectors that rocRAND exports, and sobol_arrays.s to
// include them, into the folder that it is given.
#include <crossrand/engine/sobol.hpp>
#include <fstream>
#include <string>
#include <vector>

#include "../library/tables/sobol_directions.hpp"

namespace {

constexpr size_t dimensions = crossrand::sobol32::max_dimensions;

std::ofstream created(const std::string& path) {
    std::ofstream file;
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file.open(path, std::ios::binary);
    return file;
}

template <class Word>
void write_arrays(const std::string& folder, std::ostream& assembly) {
    constexpr size_t width = 8 * sizeof(Word);
    constexpr size_t bytes = dimensions * width * sizeof(Word);
    const auto write = [&](const std::string& engine, const Word* vectors) {
        const std::string name =
            "rocrand_h_" + engine + std::to_string(width) + "_direction_vectors";
        const std::string path = folder + "/" + name;
        created(path).write(reinterpret_cast<const char*>(vectors), bytes).flush();
        assembly << ".balign 16\n.globl " << name << "\n.type " << name << ", %object\n.size "
                 << name << ", " << bytes << "\n"
                 << name << ": .incbin \"" << path << "\"\n";
    };
    write("sobol", crossrand::sobol_directions<Word>(dimensions));
    std::vector<Word> scrambled(dimensions * width);
    std::vector<Word> shifts(dimensions);
    crossrand::scramble_sobol(crossrand::scramble::linear, 0, 0, dimensions, scrambled.data(),
                              shifts.data());
    write("scrambled_sobol", scrambled.data());
}

}  // namespace

int main(int count, char** arguments) {
    const std::string folder = count > 1 ? arguments[1] : ".";
    std::ofstream assembly = created(folder + "/sobol_arrays.s");
    assembly << ".section .note.GNU-stack, \"\", %progbits\n.section .rodata\n";
    write_arrays<crossrand::uint32>(folder, assembly);
    write_arrays<crossrand::uint64>(folder, assembly);
    assembly.close();
}
