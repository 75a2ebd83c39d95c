#pragma once

// Weft as a TLM-2.0 interconnect: see docs/integration.md. These headers need only C++17 and SystemC.

#include <weft/config/network_spec.hpp>
#include <weft/core/error.hpp>
#include <weft/fabric/network.hpp>
#include <weft/tlm/flows.hpp>
#include <weft/tlm/interfaces.hpp>
#include <weft/tlm/message_port.hpp>
#include <weft/waveform/fabric_probe.hpp>
