// The stand-in's loader of code objects. The runtime reads kernels' descriptors from its image.
#include <elf.h>
#include <hsa/hsa_ven_amd_loader.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "driver.hpp"

using namespace stand_in;

namespace {

struct symbol {
    char* address;
    uint32_t bytes;
    bool is_kernel;
};

struct executable {
    std::vector<char> storage;
    std::map<std::string, symbol> symbols;
};

std::mutex& mutex = *new std::mutex;
auto& kernel_names = *new std::map<uint64_t, std::string>;

template <class Entry>
std::vector<Entry> table_at(const char* start, size_t count) {
    const auto* const first = reinterpret_cast<const Entry*>(start);
    return {first, first + count};
}

char* load_segments(const char* file, std::vector<char>& storage) {
    constexpr size_t page = 4096;
    const auto& header = *reinterpret_cast<const Elf64_Ehdr*>(file);
    const auto segments = table_at<Elf64_Phdr>(file + header.e_phoff, header.e_phnum);
    size_t end = 0;
    for (const Elf64_Phdr& segment : segments)
        end = std::max(end, segment.p_vaddr + segment.p_memsz);
    storage.resize(end + page);
    char* const image = storage.data() + (0 - handle_of(storage.data())) % page;
    for (const Elf64_Phdr& segment : segments) {
        if (segment.p_type != PT_LOAD) continue;
        std::memcpy(image + segment.p_vaddr, file + segment.p_offset, segment.p_filesz);
    }
    return image;
}

}  // namespace

std::string stand_in::kernel_name(uint64_t kernel_object) {
    const std::lock_guard lock(mutex);
    return kernel_names.at(kernel_object);
}

extern "C" {

hsa_status_t hsa_system_get_major_extension_table(uint16_t /*extension*/,
                                                  uint16_t /*version_major*/, size_t table_length,
                                                  void* table) {
    std::memset(table, 0, table_length);
    static_cast<hsa_ven_amd_loader_1_00_pfn_t*>(table)->hsa_ven_amd_loader_query_host_address =
        [](const void* on_device, const void** on_host) {
            *on_host = on_device;
            return ok;
        };
    return ok;
}

hsa_status_t hsa_code_object_reader_create_from_memory(
    const void* code_object, size_t /*size*/, hsa_code_object_reader_t* code_object_reader) {
    return answer(code_object_reader, handle_of(code_object));
}

hsa_status_t hsa_executable_create_alt(hsa_profile_t /*profile*/,
                                       hsa_default_float_rounding_mode_t /*rounding*/,
                                       const char* /*options*/, hsa_executable_t* made) {
    return answer(made, handle_of(new executable));
}

hsa_status_t hsa_executable_load_agent_code_object(hsa_executable_t handle, hsa_agent_t /*agent*/,
                                                   hsa_code_object_reader_t code_object_reader,
                                                   const char* /*options*/,
                                                   hsa_loaded_code_object_t* /*loaded*/) {
    auto& loaded = behind<executable>(handle.handle);
    const char* const file = &behind<const char>(code_object_reader.handle);
    char* const image = load_segments(file, loaded.storage);
    const auto& header = *reinterpret_cast<const Elf64_Ehdr*>(file);
    const auto sections = table_at<Elf64_Shdr>(file + header.e_shoff, header.e_shnum);

    const std::lock_guard lock(mutex);
    for (const Elf64_Shdr& section : sections) {
        if (section.sh_type != SHT_DYNSYM && section.sh_type != SHT_SYMTAB) continue;
        for (const Elf64_Sym& entry :
             table_at<Elf64_Sym>(file + section.sh_offset, section.sh_size / sizeof(Elf64_Sym))) {
            const std::string name = file + sections[section.sh_link].sh_offset + entry.st_name;
            const bool is_kernel = name.size() > 3 && name.substr(name.size() - 3) == ".kd";
            char* const address = image + entry.st_value;
            loaded.symbols[name] = {address, static_cast<uint32_t>(entry.st_size), is_kernel};
            if (is_kernel) kernel_names[handle_of(address)] = name;
        }
    }
    return ok;
}

hsa_status_t hsa_executable_get_symbol_by_name(hsa_executable_t handle, const char* symbol_name,
                                               const hsa_agent_t* /*agent*/,
                                               hsa_executable_symbol_t* found) {
    const auto& symbols = behind<executable>(handle.handle).symbols;
    const auto entry = symbols.find(symbol_name);
    return entry == symbols.end() ? HSA_STATUS_ERROR_INVALID_SYMBOL_NAME
                                  : answer(found, handle_of(&entry->second));
}

hsa_status_t hsa_executable_symbol_get_info(hsa_executable_symbol_t executable_symbol,
                                            hsa_executable_symbol_info_t attribute, void* value) {
    const auto& found = behind<symbol>(executable_symbol.handle);
    switch (attribute) {
        case HSA_EXECUTABLE_SYMBOL_INFO_TYPE:
            return answer(value,
                          found.is_kernel ? HSA_SYMBOL_KIND_KERNEL : HSA_SYMBOL_KIND_VARIABLE);
        case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT:
        case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS:
            return answer(value, handle_of(found.address));
        case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE:
            return answer(value, found.bytes);
        default:
            return answer(value, false);
    }
}
}
